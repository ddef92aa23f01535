<mujoco model="sharpa_right">
  <compiler angle="radian" />
  <worldbody>
    <body name="right_palm">
      <inertial pos="0.0466609 -0.0046484 0.0046026" mass="0.6506" fullinertia="0.000296019 0.000793355 0.000672987 -0.00010576 2.30882e-05 1.90102e-06" />
      <geom type="box" size="0.02 0.02726 0.03294" pos="0.05527 -0.0039 0.00419" quat="0.51225 0.43099 0.58847 -0.45337" />
      <geom type="box" size="0.01272 0.01699 0.0288" pos="0.08731 0.00129 -0.00044" quat="0.6207 0.63811 0.31725 -0.32695" />
      <geom type="box" size="0.02216 0.01288 0.02816" pos="0.01814 -0.0106 0.00275" quat="0.47282 0.51464 0.50723 -0.50428" />
      <body name="right_thumb_CMC_VL" pos="0.0274616 0.0159917 -0.006769" quat="0.5102923 -0.4894928 -0.4894932 0.5102891">
        <joint name="right_thumb_CMC_FE" axis="0 0 1" range="-0.1745 1.9199" armature="0.0032" damping="4.2e-05" frictionloss="0.132" />
        <inertial pos="-0.00065 0.0002 0" mass="0.0025" fullinertia="2.0801e-07 1.3901e-07 2.6001e-07 1.853e-08 -5.45832e-24 2.59052e-23" />
        <body name="right_thumb_MC" pos="0 -0.005 0" quat="0.65328 -0.6532824 0.2705982 0.2705991">
          <joint name="right_thumb_CMC_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.0032" damping="4.2e-05" frictionloss="0.132" />
          <inertial pos="0.03643 -0.01024 0.00517" mass="0.13587" fullinertia="1.922e-05 4.3621e-05 4.6191e-05 -1.981e-08 5.1687e-07 -1.534e-06" />
          <geom type="capsule" size="0.01414" fromto="0.05123 -0.0144 0.00722 0.02035 -0.01582 0.0077" />
          <geom type="capsule" size="0.01443" fromto="0.05898 -0.0072 0.00956 0.02804 -0.00433 0.01422" />
          <site name="right_thumb_knuckle" pos="0 0 0.0070324" size="0.002" />
          <body name="right_thumb_MCP_VL" pos="0.065 -0.006 0.010392" quat="0.9659257 0.2588196 0 0">
            <joint name="right_thumb_MCP_FE" axis="0 0 1" range="-0.5236 1.3963" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
            <inertial pos="0 0 0" mass="8e-05" fullinertia="6.401e-08 3.801e-08 7.901e-08 -1.61e-09 -3.45984e-24 -4.23779e-24" />
            <site name="right_thumb_bend" pos="0 0 -3.09e-05" size="0.002" />
            <body name="right_thumb_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
              <joint name="right_thumb_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
              <inertial pos="0.021256 -0.00095 -0.00092" mass="0.03078" fullinertia="1.25501e-06 6.04701e-06 5.91501e-06 -4e-07 -4.267e-08 2.004e-08" />
              <geom type="capsule" size="0.00994" fromto="0.03648 0 -0.00073 0.01425 0 0.00028" />
              <body name="right_thumb_DP" pos="0.039 0 0" quat="0.7071055 0.7071081 0 0">
                <joint name="right_thumb_IP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
                <inertial pos="0.0082182 -0.0017772 -0.0009972" mass="0.007981" fullinertia="3.15157e-07 1.04543e-06 1.06649e-06 -1.01156e-07 7.17504e-08 -1.41813e-08" />
                <geom type="capsule" size="0.00911" fromto="0.02211 -0.00323 1e-05 0.00818 -0.00149 1e-05" />
                <site name="right_thumb_tip" pos="0.027611 1e-07 1e-07" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
      <body name="right_index_MCP_VL" pos="0.1022714 0.0202915 -0.0008744" quat="0.7069526 -0.7069552 0.0147032 0.0147039">
        <joint name="right_index_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 2.17253e-23 1.9372e-23" />
        <site name="right_index_knuckle" pos="0 0 0.0001271" size="0.002" />
        <body name="right_index_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
          <joint name="right_index_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00931" fromto="0.04291 0 -0.00216 0.01724 0 -0.00298" />
          <geom type="capsule" size="0.00893" fromto="0.04574 0 -5e-05 0.01659 -0.00019 0.0034" />
          <body name="right_index_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="right_index_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.0086" fromto="0.02828 -0.0002 0 0.00671 -0.0009 0" />
            <site name="right_index_bend" pos="0 0 0.0001271" size="0.002" />
            <body name="right_index_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="right_index_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10588e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00767" fromto="0.0195 -0.00154 -1e-05 0.00711 -0.0014 -1e-05" />
              <site name="right_index_tip" pos="0.026009 1e-07 1e-07" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_middle_MCP_VL" pos="0.1053103 -8.5e-06 0" quat="0.7069526 -0.7069552 0.0147032 0.0147039">
        <joint name="right_middle_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 2.17253e-23 1.9372e-23" />
        <site name="right_middle_knuckle" pos="0 0 8.5e-06" size="0.002" />
        <body name="right_middle_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
          <joint name="right_middle_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00932" fromto="0.04263 -1e-05 -0.00226 0.01736 -1e-05 -0.00316" />
          <geom type="capsule" size="0.00894" fromto="0.04535 0.00016 0.00028 0.01655 -0.00012 0.00326" />
          <body name="right_middle_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="right_middle_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.0086" fromto="0.02832 -0.00026 0 0.00706 -0.00084 0" />
            <site name="right_middle_bend" pos="0 0 8.5e-06" size="0.002" />
            <body name="right_middle_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="right_middle_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10589e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00767" fromto="0.01952 -0.00153 1e-05 0.00722 -0.00134 1e-05" />
              <site name="right_middle_tip" pos="0.0260093 0 0" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_ring_MCP_VL" pos="0.099253 -0.0203085 -0.0012492" quat="0.7069526 -0.7069552 0.0147032 0.0147039">
        <joint name="right_ring_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 2.17253e-23 1.9372e-23" />
        <site name="right_ring_knuckle" pos="0 0 0.0001271" size="0.002" />
        <body name="right_ring_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
          <joint name="right_ring_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00932" fromto="0.04317 -1e-05 -0.00223 0.01747 -1e-05 -0.00309" />
          <geom type="capsule" size="0.00893" fromto="0.04553 8e-05 -1e-05 0.01656 -0.0001 0.00332" />
          <body name="right_ring_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="right_ring_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.0086" fromto="0.02831 -0.00028 0 0.0069 -0.0009 1e-05" />
            <site name="right_ring_bend" pos="0 0 0.0001271" size="0.002" />
            <body name="right_ring_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="right_ring_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76891e-09 6.10588e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00768" fromto="0.0195 -0.00155 1e-05 0.0071 -0.00145 1e-05" />
              <site name="right_ring_tip" pos="0.0260093 1e-07 1e-07" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="right_pinky_MC" pos="0.0928482 -0.0363085 -0.0108512" quat="1.5e-06 -0.7216575 3.6e-06 -0.6922503">
        <joint name="right_pinky_CMC" axis="0 0 1" range="0 0.2618" armature="0.000272359" damping="4.2e-05" frictionloss="0.012" />
        <inertial pos="0.0107985 0.005988 -0.0335125" mass="0.12541" fullinertia="3.7226e-05 4.4739e-05 1.7056e-05 -3.22784e-08 7.9079e-07 1.019e-06" />
        <geom type="capsule" size="0.01408" fromto="0.01362 0.00521 -0.00544 0.0203 0.00521 -0.04425" />
        <geom type="capsule" size="0.01275" fromto="0.00109 0.00527 -0.01418 0.00083 0.00465 -0.04718" />
        <body name="right_pinky_MCP_VL" pos="0.00836 0.0048 0" quat="0.4999982 0.5 -0.5 0.5000018">
          <joint name="right_pinky_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="-0.0092 0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 -5.4e-09 -6.1057e-24 -1.39968e-23" />
          <site name="right_little_knuckle" pos="0 0 1.75e-05" size="0.002" />
          <body name="right_pinky_PP" pos="0 0 0" quat="0.7071055 -0.7071081 0 0">
            <joint name="right_pinky_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
            <inertial pos="0.027 0.00055 0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 3.29e-07 1.34e-07 -1.608e-08" />
            <geom type="capsule" size="0.00933" fromto="0.04294 -2e-05 -0.00224 0.01735 -2e-05 -0.00298" />
            <geom type="capsule" size="0.00886" fromto="0.04579 4e-05 0.00015 0.01668 -0.00012 0.00335" />
            <body name="right_pinky_MP" pos="0.047 0 0" quat="0.7071055 0.7071081 0 0">
              <joint name="right_pinky_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
              <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
              <geom type="capsule" size="0.0086" fromto="0.02843 -0.00032 -2e-05 0.00669 -0.00097 -2e-05" />
              <site name="right_little_bend" pos="0 0 1.75e-05" size="0.002" />
              <body name="right_pinky_DP" pos="0.0315 0 0" quat="1 0 0 0">
                <joint name="right_pinky_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
                <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10588e-09 -8.98585e-10" />
                <geom type="capsule" size="0.00766" fromto="0.01955 -0.00148 -4e-05 0.00692 -0.00148 -4e-05" />
                <site name="right_little_tip" pos="0.026009 1e-07 1e-07" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="right_palm" body2="right_thumb_MC" />
    <exclude body1="right_palm" body2="right_index_PP" />
    <exclude body1="right_palm" body2="right_middle_PP" />
    <exclude body1="right_palm" body2="right_ring_PP" />
    <exclude body1="right_palm" body2="right_pinky_MC" />
    <exclude body1="right_palm" body2="right_pinky_PP" />
    <exclude body1="right_thumb_MC" body2="right_thumb_PP" />
    <exclude body1="right_pinky_MC" body2="right_pinky_PP" />
  </contact>
  <actuator>
    <position name="right_thumb_CMC_FE" joint="right_thumb_CMC_FE" kp="6.95" kv="0.283935" ctrlrange="-0.1745 1.9199" forcerange="-3.3 3.3" />
    <position name="right_thumb_CMC_AA" joint="right_thumb_CMC_AA" kp="13.2" kv="0.402386" ctrlrange="-0.3491 0.3491" forcerange="-3.3 3.3" />
    <position name="right_thumb_MCP_FE" joint="right_thumb_MCP_FE" kp="4.76" kv="0.203544" ctrlrange="-0.5236 1.3963" forcerange="-1.864 1.864" />
    <position name="right_thumb_MCP_AA" joint="right_thumb_MCP_AA" kp="6.62" kv="0.240054" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_thumb_IP" joint="right_thumb_IP" kp="0.9" kv="0.0418842" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_index_MCP_FE" joint="right_index_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_index_MCP_AA" joint="right_index_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_index_PIP" joint="right_index_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_index_DIP" joint="right_index_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="right_middle_MCP_FE" joint="right_middle_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_middle_MCP_AA" joint="right_middle_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_middle_PIP" joint="right_middle_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_middle_DIP" joint="right_middle_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="right_ring_MCP_FE" joint="right_ring_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_ring_MCP_AA" joint="right_ring_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_ring_PIP" joint="right_ring_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_ring_DIP" joint="right_ring_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="right_pinky_CMC" joint="right_pinky_CMC" kp="1.38" kv="0.0272359" ctrlrange="0 0.2618" forcerange="-0.5285 0.5285" />
    <position name="right_pinky_MCP_FE" joint="right_pinky_MCP_FE" kp="4.76" kv="0.207732" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="right_pinky_MCP_AA" joint="right_pinky_MCP_AA" kp="6.62" kv="0.244907" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="right_pinky_PIP" joint="right_pinky_PIP" kp="0.9" kv="0.0422994" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="right_pinky_DIP" joint="right_pinky_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
  </actuator>
</mujoco>
