<mujoco model="sharpa_left">
  <compiler angle="radian" />
  <worldbody>
    <body name="left_palm">
      <inertial pos="0.0466619 0.0046315 0.0046154" mass="0.6506" fullinertia="0.00029603 0.000793354 0.000672968 0.000105761 2.31706e-05 -1.92407e-06" />
      <geom type="box" size="0.01185 0.02001 0.03032" pos="0.08368 -0.00091 -0.00032" quat="0.57966 0.57253 0.41926 -0.40053" />
      <geom type="box" size="0.01975 0.02927 0.03184" pos="0.05898 0.00086 0.00386" quat="0.02836 -0.6722 0.02689 0.73934" />
      <geom type="box" size="0.0212 0.01462 0.02386" pos="0.02891 0.02686 0.00234" quat="0.05882 0.69968 0.07733 -0.70782" />
      <geom type="capsule" size="0.01464" fromto="0.01589 -0.00719 0.01451 0.01303 -0.00359 -0.00969" />
      <body name="left_thumb_CMC_VL" pos="0.02746 -0.0160084 -0.006752" quat="0.4894383 -0.5103427 0.5103422 -0.4894397">
        <joint name="left_thumb_CMC_FE" axis="0 0 1" range="-0.1745 1.9199" armature="0.0032" damping="4.2e-05" frictionloss="0.132" />
        <inertial pos="-0.00065 -0.0002 0" mass="0.0025" fullinertia="2.0801e-07 1.3901e-07 2.6001e-07 -1.853e-08 0 0" />
        <body name="left_thumb_MC" pos="0 -0.005 0" quat="0.65328 0.6532824 -0.2705982 0.2705991">
          <joint name="left_thumb_CMC_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.0032" damping="4.2e-05" frictionloss="0.132" />
          <inertial pos="0.03643 -0.01024 -0.00517" mass="0.13587" fullinertia="1.922e-05 4.3621e-05 4.6191e-05 -1.981e-08 -5.1687e-07 1.534e-06" />
          <geom type="capsule" size="0.01402" fromto="0.05272 -0.01422 -0.00716 0.01975 -0.01575 -0.00772" />
          <geom type="capsule" size="0.01441" fromto="0.05899 -0.00694 -0.00983 0.027 -0.00459 -0.01435" />
          <site name="left_thumb_knuckle" pos="0 0 -0.0069436" size="0.002" />
          <body name="left_thumb_MCP_VL" pos="0.065 -0.006 -0.010392" quat="0.9659257 -0.2588196 0 0">
            <joint name="left_thumb_MCP_FE" axis="0 0 1" range="-0.5236 1.3963" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
            <inertial pos="0 0 0" mass="8e-05" fullinertia="6.401e-08 3.801e-08 7.901e-08 1.61e-09 -5.67726e-24 3.17261e-24" />
            <site name="left_thumb_bend" pos="0 0 0.0001493" size="0.002" />
            <body name="left_thumb_PP" pos="0 0 0" quat="0.7071055 0.7071081 0 0">
              <joint name="left_thumb_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
              <inertial pos="0.021256 -0.00095 0.00092" mass="0.03078" fullinertia="1.25501e-06 6.04701e-06 5.91501e-06 -4e-07 4.267e-08 -2.004e-08" />
              <geom type="capsule" size="0.00994" fromto="0.01422 -1e-05 -0.00025 0.03665 -1e-05 0.00075" />
              <body name="left_thumb_DP" pos="0.039 0 0" quat="0.7071055 -0.7071081 0 0">
                <joint name="left_thumb_IP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
                <inertial pos="0.0082386 -0.0017818 -0.0009998" mass="0.009981" fullinertia="3.15158e-07 1.04544e-06 1.0665e-06 -1.01152e-07 7.17525e-08 -1.41818e-08" />
                <geom type="capsule" size="0.00912" fromto="0.02197 -0.00316 1e-05 0.00801 -0.00149 1e-05" />
                <site name="left_thumb_tip" pos="0.0276109 0 0" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
      <body name="left_index_MCP_VL" pos="0.1022711 -0.0203085 -0.0008738" quat="0.7069516 -0.7069529 0.01478 0.014782">
        <joint name="left_index_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 -0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 5.4e-09 -7.78516e-24 9.38242e-24" />
        <site name="left_index_knuckle" pos="0 0 8.5e-06" size="0.002" />
        <body name="left_index_PP" pos="0 0 0" quat="0.7071055 0.7071081 0 0">
          <joint name="left_index_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 -0.00055 -0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 -3.29e-07 -1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00931" fromto="0.04293 1e-05 0.00207 0.01742 1e-05 0.00302" />
          <geom type="capsule" size="0.00892" fromto="0.04575 0.00025 4e-05 0.01658 0.0001 -0.0034" />
          <body name="left_index_MP" pos="0.047 0 0" quat="0.7071055 -0.7071081 0 0">
            <joint name="left_index_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.00861" fromto="0.02826 -0.00022 0 0.0065 -0.00093 0" />
            <site name="left_index_bend" pos="0 0 8.5e-06" size="0.002" />
            <body name="left_index_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="left_index_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10589e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00768" fromto="0.01954 -0.00157 -1e-05 0.00712 -0.00141 -1e-05" />
              <site name="left_index_tip" pos="0.0260093 0 0" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_middle_MCP_VL" pos="0.1053103 -8.5e-06 0" quat="0.7069516 -0.7069529 0.01478 0.014782">
        <joint name="left_middle_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 -0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 5.4e-09 -7.78516e-24 9.38242e-24" />
        <site name="left_middle_knuckle" pos="0 0 8.5e-06" size="0.002" />
        <body name="left_middle_PP" pos="0 0 0" quat="0.7071055 0.7071081 0 0">
          <joint name="left_middle_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 -0.00055 -0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 -3.29e-07 -1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00932" fromto="0.04285 0 0.00223 0.01735 0 0.00297" />
          <geom type="capsule" size="0.00908" fromto="0.0456 -0.00019 -2e-05 0.0167 9e-05 -0.00316" />
          <body name="left_middle_MP" pos="0.047 0 0" quat="0.7071055 -0.7071081 0 0">
            <joint name="left_middle_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.00861" fromto="0.02831 -0.00022 0 0.00688 -0.0009 0" />
            <site name="left_middle_bend" pos="0 0 8.5e-06" size="0.002" />
            <body name="left_middle_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="left_middle_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10589e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00769" fromto="0.01947 -0.00154 -1e-05 0.00715 -0.00135 -1e-05" />
              <site name="left_middle_tip" pos="0.0260093 0 0" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_ring_MCP_VL" pos="0.0992528 0.0202915 -0.0012479" quat="0.7069516 -0.7069529 0.01478 0.014782">
        <joint name="left_ring_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
        <inertial pos="-0.0092 -0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 5.4e-09 -7.78516e-24 9.38242e-24" />
        <site name="left_ring_knuckle" pos="0 0 0.0001271" size="0.002" />
        <body name="left_ring_PP" pos="0 0 0" quat="0.7071055 0.7071081 0 0">
          <joint name="left_ring_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="0.027 -0.00055 -0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 -3.29e-07 -1.34e-07 -1.608e-08" />
          <geom type="capsule" size="0.00931" fromto="0.04319 1e-05 0.00212 0.01727 1e-05 0.00308" />
          <geom type="capsule" size="0.00903" fromto="0.04571 -0.00014 3e-05 0.01665 0.00014 -0.00322" />
          <body name="left_ring_MP" pos="0.047 0 0" quat="0.7071055 -0.7071081 0 0">
            <joint name="left_ring_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
            <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
            <geom type="capsule" size="0.0086" fromto="0.02837 -0.00025 -1e-05 0.00676 -0.00091 -1e-05" />
            <site name="left_ring_bend" pos="0 0 0.0001271" size="0.002" />
            <body name="left_ring_DP" pos="0.0315 0 0" quat="1 0 0 0">
              <joint name="left_ring_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
              <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76891e-09 6.10588e-09 -8.98585e-10" />
              <geom type="capsule" size="0.00769" fromto="0.01954 -0.00156 -1e-05 0.00705 -0.00146 -1e-05" />
              <site name="left_ring_tip" pos="0.0260093 1e-07 1e-07" size="0.002" />
            </body>
          </body>
        </body>
      </body>
      <body name="left_pinky_MC" pos="0.092846 0.0362915 -0.0108484" quat="0.7217333 2e-07 -0.6921713 -6.2e-06">
        <joint name="left_pinky_CMC" axis="0 0 1" range="0 0.2618" armature="0.000272185" damping="4.2e-05" frictionloss="0.012" />
        <inertial pos="0.0107985 0.005988 -0.0335125" mass="0.12541" fullinertia="3.7226e-05 4.4739e-05 1.7056e-05 -3.22784e-08 -7.9079e-07 -1.019e-06" />
        <geom type="capsule" size="0.01386" fromto="0.01521 0.00528 0.00582 0.02032 0.00528 0.04478" />
        <geom type="capsule" size="0.01318" fromto="0.00405 0.00533 0.00855 0.00115 0.00473 0.04639" />
        <body name="left_pinky_MCP_VL" pos="0.00836 0.0048 0" quat="0.4999982 -0.5 0.5 0.5000018">
          <joint name="left_pinky_MCP_FE" axis="0 0 1" range="-0.1745329 1.5708" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
          <inertial pos="-0.0092 -0.0013 0" mass="0.00221" fullinertia="1.7701e-07 1.1041e-07 2.2301e-07 5.4e-09 -7.39681e-24 -2.19854e-23" />
          <site name="left_little_knuckle" pos="0 0 2.5e-05" size="0.002" />
          <body name="left_pinky_PP" pos="0 0 0" quat="0.7071055 0.7071081 0 0">
            <joint name="left_pinky_MCP_AA" axis="0 0 1" range="-0.3491 0.3491" armature="0.00265" damping="2.38e-05" frictionloss="0.07456" />
            <inertial pos="0.027 -0.00055 -0.00068" mass="0.04741" fullinertia="2.16801e-06 1.1394e-05 1.1045e-05 -3.29e-07 -1.34e-07 -1.608e-08" />
            <geom type="capsule" size="0.00932" fromto="0.04356 0 0.00199 0.01721 0 0.00306" />
            <geom type="capsule" size="0.00889" fromto="0.04576 5e-05 -0.00032 0.01653 0.0001 -0.00334" />
            <body name="left_pinky_MP" pos="0.047 0 0" quat="0.7071055 -0.7071081 0 0">
              <joint name="left_pinky_PIP" axis="0 0 1" range="0 1.7453" armature="0.0006" damping="4.06e-06" frictionloss="0.01276" />
              <inertial pos="0.01212 -0.00116 0.00058" mass="0.01824" fullinertia="5.7701e-07 1.92301e-06 1.99861e-06 -1.835e-08 1.0615e-07 -4.01e-09" />
              <geom type="capsule" size="0.0086" fromto="0.02849 -0.00032 -1e-05 0.00686 -0.00091 -1e-05" />
              <site name="left_little_bend" pos="0 0 2.5e-05" size="0.002" />
              <body name="left_pinky_DP" pos="0.0315 0 0" quat="1 0 0 0">
                <joint name="left_pinky_DIP" axis="0 0 1" range="0 1.3963" armature="0.00042" damping="1.21e-06" frictionloss="0.00378738" />
                <inertial pos="0.0124885 -0.0025729 -0.0001076" mass="0.004651" fullinertia="1.35097e-07 3.09878e-07 3.1501e-07 1.76892e-09 6.10589e-09 -8.98585e-10" />
                <geom type="capsule" size="0.00769" fromto="0.01949 -0.00149 -1e-05 0.00693 -0.0015 -1e-05" />
                <site name="left_little_tip" pos="0.0260093 0 0" size="0.002" />
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
  </worldbody>
  <contact>
    <exclude body1="left_palm" body2="left_thumb_MC" />
    <exclude body1="left_palm" body2="left_index_PP" />
    <exclude body1="left_palm" body2="left_middle_PP" />
    <exclude body1="left_palm" body2="left_ring_PP" />
    <exclude body1="left_palm" body2="left_pinky_MC" />
    <exclude body1="left_palm" body2="left_pinky_PP" />
    <exclude body1="left_thumb_MC" body2="left_thumb_PP" />
    <exclude body1="left_pinky_MC" body2="left_pinky_PP" />
  </contact>
  <actuator>
    <position name="left_thumb_CMC_FE" joint="left_thumb_CMC_FE" kp="6.95" kv="0.284535" ctrlrange="-0.1745 1.9199" forcerange="-3.3 3.3" />
    <position name="left_thumb_CMC_AA" joint="left_thumb_CMC_AA" kp="13.2" kv="0.403689" ctrlrange="-0.3491 0.3491" forcerange="-3.3 3.3" />
    <position name="left_thumb_MCP_FE" joint="left_thumb_MCP_FE" kp="4.76" kv="0.203691" ctrlrange="-0.5236 1.3963" forcerange="-1.864 1.864" />
    <position name="left_thumb_MCP_AA" joint="left_thumb_MCP_AA" kp="6.62" kv="0.240236" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="left_thumb_IP" joint="left_thumb_IP" kp="0.9" kv="0.0418889" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="left_index_MCP_FE" joint="left_index_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="left_index_MCP_AA" joint="left_index_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="left_index_PIP" joint="left_index_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="left_index_DIP" joint="left_index_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="left_middle_MCP_FE" joint="left_middle_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="left_middle_MCP_AA" joint="left_middle_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="left_middle_PIP" joint="left_middle_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="left_middle_DIP" joint="left_middle_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="left_ring_MCP_FE" joint="left_ring_MCP_FE" kp="4.76" kv="0.20777" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="left_ring_MCP_AA" joint="left_ring_MCP_AA" kp="6.62" kv="0.24507" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="left_ring_PIP" joint="left_ring_PIP" kp="0.9" kv="0.0423001" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="left_ring_DIP" joint="left_ring_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
    <position name="left_pinky_CMC" joint="left_pinky_CMC" kp="1.38" kv="0.0272185" ctrlrange="0 0.2618" forcerange="-0.5285 0.5285" />
    <position name="left_pinky_MCP_FE" joint="left_pinky_MCP_FE" kp="4.76" kv="0.20773" ctrlrange="-0.1745329 1.5708" forcerange="-1.864 1.864" />
    <position name="left_pinky_MCP_AA" joint="left_pinky_MCP_AA" kp="6.62" kv="0.244907" ctrlrange="-0.3491 0.3491" forcerange="-1.864 1.864" />
    <position name="left_pinky_PIP" joint="left_pinky_PIP" kp="0.9" kv="0.0422994" ctrlrange="0 1.7453" forcerange="-0.638 0.638" />
    <position name="left_pinky_DIP" joint="left_pinky_DIP" kp="0.9" kv="0.0350396" ctrlrange="0 1.3963" forcerange="-0.189369 0.189369" />
  </actuator>
</mujoco>
